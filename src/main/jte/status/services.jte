@import com.vitrinaengine.core.Text
@import com.vitrinaengine.statuspage.Level
@import com.vitrinaengine.statuspage.Snapshot
@import com.vitrinaengine.text.Units
@import com.vitrinaengine.web.Formats
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.status.PageDocuments.SiteView view
!{Snapshot page = view.page();}
!{var zone = page.zone();}
!{var days = page.days();}
!{var dates = days.stream().map(Units::day).toList();}
@for(var group : page.groups().entrySet())
  <h2>${group.getKey().isEmpty() ? t("Services") : group.getKey()}</h2>
  <div class="card card-list">
    @for(var service : group.getValue())
      !{var uptime = service.uptime();}
      <section>
        <div class="line">
          <h3>${service.name()}</h3><span class="level"
              data-level="${Text.code(service.level())}">${service.level().word()}</span>
        </div>
        <div class="bars" role="img" aria-label="${Formats.uptimeOver(uptime, Snapshot.DAYS)}">
          @for(int i = 0; i < days.size(); i++)
            !{var day = service.history().on(days.get(i), zone);}
            !{Level level = Level.of(service.history(), days.get(i), zone, page.at());}
            <i data-level="${Text.code(level)}"
                title="${dates.get(i)} · ${Formats.day(day)}${level == Level.of(day) ? "" : " · " + level.word()}"></i>
          @endfor
        </div>
        <div class="line text-muted">
          <span class="phone-hidden">${t("{0} days ago", Snapshot.DAYS)}</span>
          <span class="phone-only">${t("{0} days ago", Snapshot.DAYS / 2)}</span>
          <span class="line-middle">${Formats.uptimeOver(uptime, Snapshot.DAYS)}</span>
          <span>${t("Today")}</span>
        </div>
      </section>
    @endfor
  </div>
@endfor
