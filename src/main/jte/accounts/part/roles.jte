@import com.vitrinaengine.accounts.Role
@import com.vitrinaengine.core.Text
@import com.vitrinaengine.web.Form
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param Form form
@param com.vitrinaengine.accounts.Actor actor
<div class="field">
  <label for="field-role">${t("Role")}</label>
  <select id="field-role" name="role" aria-describedby="about-role">
    @for(Role role : Role.IN_WORKSPACE.stream().filter(actor::may).toList())
      @template.part.option(Text.code(role), Formats.role(role), chosen = form.value("role"))
    @endfor
  </select>
  <p id="about-role" class="text-muted">
    ${t("An editor changes monitors and channels; an admin also manages members and tokens.")}
  </p>
</div>
