@import static com.vitrinaengine.text.Words.t
@param String label
@param String cancelTo
<div class="actions columns-whole"><button>${label}</button><a class="button button-quiet"
    href="${cancelTo}">${t("Cancel")}</a></div>
