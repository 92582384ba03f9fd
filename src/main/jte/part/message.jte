@import com.vitrinaengine.web.SettingLabels
@param com.vitrinaengine.core.Phrase message
@param String settings = null
@param com.vitrinaengine.web.Form form = null
<%-- Each setting that the message mentions links to its field: at the path "settings", or in this page's form. --%>
@for(var part : SettingLabels.ON_PAGES.parts(message))<%--
  --%>!{String field = part.key() == null ? null : SettingLabels.field(part.key());}<%--
  --%>@if(field != null && (settings != null || (form != null && form.has(field))))<%--
    --%><a href="${settings == null ? "" : settings}#field-${field}">${part.text()}</a><%--
  --%>@else${part.text()}@endif<%--
--%>@endfor
