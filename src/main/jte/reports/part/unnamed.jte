@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param java.util.List<com.vitrinaengine.reports.Report.Unnamed> unnamed
!{int shown = Math.min(50, unnamed.size());}
!{String field = request.mayEdit() ? "/settings#field-public_name" : "";}
<p class="notice text-links">${n(unnamed.size(),
    "{0} monitor has no public name, and is only numbered. Give it one in its settings.",
    "{0} monitors have no public name, and are only numbered. Give each one in its settings.")}
@for(var it : unnamed.subList(0, shown))<a
    href="/monitors/${it.monitorId()}${field}">${it.shownAs()}</a>@endfor<%--
  --%>@if(unnamed.size() > shown)${t("and {0} more", unnamed.size() - shown)}@endif</p>
