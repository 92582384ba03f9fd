@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Editor.EditorView view
!{var form = view.form();}
@template.part.editor(view, t("Status page"), warning = t("Its incidents and subscribers are erased for good."),
    fields = @`
  @template.part.field(form, "title", t("Title"), required = true)
  @template.part.field(form, "slug", t("Slug"), placeholder = "acme", required = true,
      hint = t("The page's address is /status/ followed by this name."))
  @template.part.locale(form)
  <div class="columns-whole">
    @template.part.field(form, "banner", t("{0} (optional)", t("Banner")), type = "lines", rows = 2)
  </div>
  <div class="columns-whole">
    @template.part.picker(form, "tags", t("Also show monitors with these tags"), from = "tags",
        hint = t("A monitor with one of these tags appears automatically once it has a public name."))
  </div>
  @template.part.field(form, "home_url", t("{0} (optional)", t("Home link")), placeholder = "https://www.example.com")
  @template.part.field(form, "accent", t("{0} (optional)", t("Accent colour")), placeholder = "#0a66c2")
  <div class="columns-whole">
    @template.part.field(form, "footer", t("{0} (optional)", t("Footer")), type = "lines", rows = 2,
        hint = t("Markdown works: **bold**, lists and [links](https://example.com)."))
  </div>
  <div class="columns-whole">
    @template.part.field(form, "frame_origins", t("{0} (optional)", t("Sites that may show it in a frame")),
        placeholder = "https://www.example.com", hint = t("Comma-separated."))
  </div>
  <div>
    @template.part.field(form, "password", t("{0} (optional)", t("Password")), type = "password",
        autocomplete = "new-password", placeholder = form.isTicked("locked") ? t("Unchanged") : null)
    @if(form.isTicked("locked"))
      <input type="hidden" name="locked" value="true">
      @template.part.tick(form, "unlock", t("Remove the password"))
    @endif
  </div>
  @template.part.mailChannel(view, t("Subscriptions by e-mail, sent through"), none = t("No subscriptions"))
  @if(view.request().actor().administrator())
    <div class="columns-whole">
      @template.part.field(form, "domain", t("{0} (optional)", t("Own domain")), placeholder = "status.example.com",
          hint = t("Point the domain at your HTTPS proxy. It will serve this page and nothing else."))
    </div>
  @endif
`)
