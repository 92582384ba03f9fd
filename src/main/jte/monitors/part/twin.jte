@import com.vitrinaengine.web.monitors.MonitorForm
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param String label = t("Add a second monitor of this URL")
!{var twin = MonitorForm.refusedFor(request);}
@if(twin != null || request.form().isTicked(MonitorForm.AGAIN))
  <div class="field columns-whole field-ticks">
    @if(twin != null)<a href="/monitors/${twin.id()}">${t("Open {0}", twin.name())}</a>@endif
    @template.part.tick(request.form(), MonitorForm.AGAIN, label)
  </div>
@endif
