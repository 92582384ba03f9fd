@import com.vitrinaengine.core.input.Setting
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param com.vitrinaengine.monitors.Monitor monitor
@param java.util.List<String> records
@param boolean editable
@for(Setting setting : monitor.spec().check().kind().settings())
  @if(setting.shape() == Setting.Shape.RECORDS && !records.isEmpty())
    <h2>${t("Latest answer")}</h2>
    <form method="post" action="/monitors/${monitor.id()}/change" class="card stack">
      <pre>${String.join("\n", records)}</pre>
      @if(editable && !monitor.spec().check().texts(setting).equals(records))
        @template.part.csrf(request)
        <input type="hidden" name="${setting.key()}" value="${String.join("\n", records)}">
        <div class="actions"><button class="button-quiet">${t("Expect exactly these records")}</button></div>
      @endif
    </form>
  @endif
@endfor
