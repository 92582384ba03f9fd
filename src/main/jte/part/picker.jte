@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@param String name
@param String label
@param String from
@param String hint = null
@param boolean open = false
<%-- picker.js turns the lines into chips with a search box. With "open", what is typed need not exist yet. --%>
<div class="picker" data-from="/choices/${from}" data-open="${open ? t("Add “{0}”") : null}"
    data-remove="${t("Remove {0}")}" data-none="${t("Nothing matches.")}"
    data-prompt="${open ? t("Search, or type a new one") : t("Search")}">
  @template.part.field(form, name, label, type = "lines", rows = 2, hint = hint, placeholder = t("One a line."))
</div>
