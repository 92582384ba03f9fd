@import static com.vitrinaengine.text.Words.n
@import static com.vitrinaengine.text.Words.t
@param java.util.List<com.vitrinaengine.monitors.MonitorRef> monitors
<p>
  @if(monitors.isEmpty())
    ${t("It covers no monitor.")}
  @else
    ${n(monitors.size(), "It covers {0} monitor:", "It covers {0} monitors:")}
    @for(int i = 0; i < Math.min(20, monitors.size()); i++)${i == 0 ? "" : ", "}<a
        href="/monitors/${monitors.get(i).id()}">${monitors.get(i).name()}</a>@endfor${monitors.size() > 20
        ? ", …"
        : ""}
  @endif
</p>
