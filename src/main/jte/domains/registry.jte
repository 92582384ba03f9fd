@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.domains.RegistryPanel.View view
!{var request = view.request();}
<h2>${t("Registry")}</h2>
<section class="card" id="registry">
  <p>${String.join(" ", view.sentences())}</p>
  @if(view.waiting() != null)<p role="status"><b>${view.waiting()}</b></p>@endif
  <div class="actions">
    @if(view.mayAsk())
      @template.part.button(request, view.path() + "/ask-registry", t("Ask the registry again"))
    @endif
    ${view.confirm()}
    @if(view.takesADate())
      <a class="button button-quiet" href="${view.path()}/settings#field-expires_on">
        ${t("Give the date of expiry")}
      </a>
    @endif
  </div>
</section>
