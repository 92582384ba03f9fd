@import static com.vitrinaengine.text.Words.t
@param boolean movable = true
@param boolean suggested = true
<div class="actions">
  @if(movable)
    <button class="${suggested ? "" : "button-quiet"}" name="redirect"
        value="move">${t("Watch the target instead")}</button>
    <button class="button-quiet" name="redirect" value="both">${t("Watch both")}</button>
  @endif
  <button class="button-quiet" name="redirect" value="expect">${t("Expect the redirect")}</button>
</div>
