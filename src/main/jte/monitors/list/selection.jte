@import com.vitrinaengine.monitors.Filter
@import com.vitrinaengine.monitors.Selection
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param String action
@param long total
@param java.util.Map<String, Long> fingerprints
@param gg.jte.Content buttons
<%-- Without scripts, Enter on a tick box presses the first of the buttons, so that one must be harmless. --%>
!{boolean filtered = Filter.PARAMETERS.stream().anyMatch(name -> request.query(name) != null);}
<form id="selection" method="post" action="${request.linkTo(action)}" class="card actions actions-spaced selection">
  @template.part.csrf(request)
  <label class="field-choice">
    @template.monitors.list.groupBox(Selection.ALL, total, fingerprints)
    ${filtered ? t("All {0} that match", total) : t("All {0}", total)}
  </label>
  <span data-ticked hidden>
    ${t("Ticked:")} <output></output>
    <span class="text-muted" data-elsewhere="${t("({0} not on this page)")}"></span>
    <button type="button" class="button-plain" data-untick>${t("Untick all")}</button>
  </span>
  <span class="actions selection-end">${buttons}</span>
</form>
