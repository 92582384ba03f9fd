@import com.vitrinaengine.statuspage.Badge
@import com.vitrinaengine.statuspage.Publisher
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.statuspages.StatusPagePages.StatusPageView view
!{var page = view.page().spec();}
@if(page.published() && page.passwordHash() == null && !view.shown().isEmpty())
  <h2>${t("Badges")}</h2>
  <ul class="card list">
    @for(var it : view.shown())
      <li>
        <span>${it.name()}</span>
        <span class="actions">
          @for(String kind : Badge.KINDS)
            !{String badge = "/badge/" + Publisher.key(view.page(), it.monitor()) + "/" + kind + ".svg";}
            <a href="${page.address(view.origin()) + badge}">
              <img src="/status/${page.slug() + badge}" alt="${kind}" height="20" loading="lazy">
            </a>
          @endfor
        </span>
      </li>
    @endfor
  </ul>
@endif
