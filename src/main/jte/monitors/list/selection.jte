@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.MonitorListPages.MonitorsView view
@param boolean filtered
!{var request = view.request();}
@if(request.mayEdit() && view.total() > 0)
  <div id="selection" class="card actions selection">
    @template.part.csrf(request)
    <span>${t("Ticked:")} <output></output></span>
    <label class="field-choice">
      <input type="checkbox" name="all" value="true">
      ${filtered ? t("All {0} that match", view.total()) : t("All {0}", view.total())}
    </label>
    <button class="button-quiet selection-end" name="paused" value="true">${t("Pause")}</button>
    <button class="button-quiet" name="paused" value="false">${t("Resume")}</button>
    <button>${t("Change or delete")}</button>
  </div>
@endif
