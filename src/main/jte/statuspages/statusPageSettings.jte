@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Editor.EditorView view
!{var form = view.form();}
@template.part.editor(view = view, title = t("Status page"),
    warning = t("Its incidents and subscribers are erased for good."), fields = @`
  @template.part.field(form = form, name = "title", label = t("Title"), required = true)
  @template.part.field(form = form, name = "slug", label = t("Slug"), placeholder = "acme", required = true,
      hint = t("The page's address ends in /status/ and this."))
  @template.part.locale(form)
  <div class="whole">
    @template.part.field(form = form, name = "banner", type = "lines", rows = 2,
        label = t("{0} (optional)", t("Banner")))
  </div>
  <div class="whole">
    @template.part.picker(form = form, name = "tags", label = t("Also show monitors with these tags"), from = "tags",
        hint = t("Each appears by itself once it has a public name."))
  </div>
  @template.part.field(form = form, name = "home_url", label = t("{0} (optional)", t("Home link")),
      placeholder = "https://www.example.com")
  @template.part.field(form = form, name = "accent", label = t("{0} (optional)", t("Accent colour")),
      placeholder = "#0a66c2")
  <div class="whole prose">
    @template.part.field(form = form, name = "footer", type = "lines", rows = 2,
        label = t("{0} (optional)", t("Footer")),
        hint = t("Markdown works: **bold**, lists and [links](https://example.com)."))
  </div>
  <div class="whole">
    @template.part.field(form = form, name = "frame_origins",
        label = t("{0} (optional)", t("Sites that may show it in a frame")), placeholder = "https://www.example.com",
        hint = t("Comma-separated."))
  </div>
  <div>
    @template.part.field(form = form, name = "password", type = "password", autocomplete = "new-password",
        label = t("{0} (optional)", t("Password")), placeholder = form.isTicked("locked") ? t("Unchanged") : null)
    @if(form.isTicked("locked"))
      <input type="hidden" name="locked" value="true">@template.part.tick(form, "unlock", t("Remove"))
    @endif
  </div>
  @template.part.mailChannel(view = view, label = t("Subscriptions by e-mail, sent through"),
      none = t("No subscriptions"))
  @if(view.request().actor().administrator())
    <div class="whole">
      @template.part.field(form = form, name = "domain", label = t("{0} (optional)", t("Own domain")),
          placeholder = "status.example.com",
          hint = t("Point it at your HTTPS proxy. It will serve this page and nothing else."))
    </div>
  @endif
`)
