@import com.vitrinaengine.alerting.catalog.Routing
@import com.vitrinaengine.alerting.channels.ChannelType
@import com.vitrinaengine.core.input.Setting
@import com.vitrinaengine.web.alerts.ChannelPages
@import java.util.List
@import static com.vitrinaengine.text.Words.t
@param ChannelPages.ChannelView view
!{var form = view.form();}
!{var type = view.type();}
!{String path = view.channel() == null ? "/channels" : "/channels/" + view.channel().id();}
@template.part.page(t(type.title()), view.request(), section = "/channels", content = @`
  <h1><a href="/channels">${t("Channels")}</a> · ${t(type.title())}</h1>
  @template.part.formError(form)
  <form method="post" action="${path}" class="card columns">
    @template.part.csrf(view.request(), form)
    <input type="hidden" name="type" value="${type.code()}">
    @template.part.field(form, "name", t("Name"), required = true)
    @for(Setting setting : type.settings())
      !{boolean held = view.hasStoredSecret(setting);}
      <div>
        @template.part.field(form, setting.key(),
            label = setting.isRequired() || setting.standard() != null
                ? t(setting.label())
                : t("{0} (optional)", t(setting.label())),
            type = setting.key().matches("password|.*_secret") ? "password" : "text",
            required = setting.isRequired() && !held, placeholder = held ? t("Unchanged") : (String) setting.standard(),
            hint = setting.hint().isEmpty() ? null : t(setting.hint()))
        @if(held && !setting.isRequired())
          @template.part.tick(form, ChannelPages.FORGET + setting.key(), t("Remove"))
        @endif
      </div>
    @endfor
    <h2 class="columns-whole">${t("Which alerts it gets")}</h2>
    @template.part.picker(form, "tags", t("Only monitors with these tags"), from = "tags", open = true,
        hint = t("Empty means all."))
    @template.part.picker(form, "except_tags", t("No monitor with these tags"), from = "tags", open = true,
        hint = t("A monitor that names this channel alerts it whatever its tags."))
    <fieldset class="field columns-whole field-ticks">
      <legend>${t("Events")}</legend>
      <input type="hidden" name="events_shown" value="true">
      @for(String event : Routing.EVENTS)@template.part.tick(form, ChannelPages.EVENT + event, event)@endfor
    </fieldset>
    @if(type.deliveryMode() == ChannelType.DeliveryMode.DIGEST)
      @template.part.duration(form, "remind_every", t("Remind every"), units = List.of("m", "h", "d"),
          hint = t("While nobody has acknowledged an outage. Empty means never."))
    @endif
    @if(type.deliveryMode() != ChannelType.DeliveryMode.WEBHOOK)
      @template.part.duration(form, "escalate_after", t("Escalate after"), units = List.of("m", "h", "d"),
          hint = t("The channel then hears only of outages that nobody has acknowledged within this time."))
    @endif
    <div class="actions columns-whole">
      <button>${t("Save")}</button>
      <button class="button-quiet" name="test" value="true">${t("Save and send a test")}</button>
      <a class="button button-quiet" href="/channels">${t("Cancel")}</a>
    </div>
  </form>
  @if(view.namedBy().total() > 0)
    <p class="card">
      ${t("It cannot be deleted while these monitors name it:")}
      @for(var it : view.namedBy().items().subList(0, Math.min(10, view.namedBy().items().size())))
        <a href="/monitors/${it.monitor().id()}">${it.monitor().spec().name()}</a> ·
      @endfor
      <a href="${view.request().linkTo("/monitors", "channel", view.channel().spec().name())}">${t("See all {0}",
          view.namedBy().total())}</a>
    </p>
  @elseif(view.channel() != null)
    <div class="card">
      @template.part.confirm(view.request(), path + "/delete", t("Delete"))
    </div>
  @endif
`)
