@import com.vitrinaengine.web.Form
@import static com.vitrinaengine.text.Words.t
@param Form form
<div class="columns-whole">@template.part.field(form, "name", t("Name"), required = true)</div>
@template.part.field(form, "quota", t("Maximum number of monitors (optional)"))
@template.part.field(form, "networks", t("Private networks that it may reach (optional)"), placeholder = "10.1.0.0/16",
    hint = t("Empty means that the workspace reaches public addresses only. "
        + "The first workspace reaches all addresses."))
<div class="field columns-whole field-ticks">
  @template.part.tick(form, "resolver", t("Its DNS monitors may ask this machine's resolver"))
  <p class="text-muted">
    ${t("That lets it read the records of your internal zones, on remote probes too. "
        + "Without it, a DNS monitor names a public server.")}
  </p>
</div>
