@param com.vitrinaengine.web.home.Notices.HomeNotice notice
<p class="notice ${notice.serious() ? "notice-serious" : ""}">${notice.text()} <span
    class="${notice.inLines() ? "notice-lines" : "text-links"}">@for(var link
    : notice.links())<a href="${link.path()}">${link.text()}</a>@endfor</span></p>
