@import com.vitrinaengine.check.CheckKind
@import com.vitrinaengine.web.monitors.EmptyFields
@import java.util.Locale
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.monitors.NewMonitorPage.NewMonitorView view
!{var request = view.request();}
!{var form = view.form();}
!{CheckKind kind = view.kind();}
@template.part.page(t("Add a monitor"), request, section = "/monitors", content = @`
  @if(kind == null)
    <h1>${t("What do you want to watch?")}</h1>
    <ul class="kinds">
      @for(CheckKind it : view.offered())
        <li>
          <a class="card" href="/monitors/new?type=${it.id()}">
            <b>${t(it.description().title())}</b><span class="text-muted">${t(it.description().summary())}</span>
          </a>
        </li>
      @endfor
    </ul>
    <p class="text-muted">
      <a href="/monitors/batch">${t("Paste a list of URLs")}</a> ·
      <a href="/import">${t("Import from another monitoring tool or a spreadsheet")}</a>
    </p>
  @else
    <h1><a href="/monitors/new">${t("Add a monitor")}</a> · ${t(kind.description().title())}</h1>
    @if(view.variants().size() > 1)
      <nav class="filters" aria-label="${t("Protocol")}">
        @for(CheckKind it : view.variants())
          <a href="/monitors/new?type=${it.id()}" aria-current="${it.equals(kind) ? "true" : null}">
            ${it.id().toUpperCase(Locale.ROOT)}
          </a>
        @endfor
      </nav>
    @endif
    <p class="text-muted">${t(kind.description().summary())}</p>
    @template.part.formError(form)
    <form method="post" action="/monitors/new">
      @template.part.csrf(request)
      <input type="hidden" name="type" value="${kind.id()}">
      @template.monitors.part.monitorFields(form, kind, EmptyFields.of(kind, view.defaults()), naming = @`
        @for(CheckKind.AddressField field : kind.addressFields())
          @if(field.choices().isEmpty())
            !{boolean main = field.name().equals("url");}
            @if(field.name().equals("server") && !request.currentWorkspace().resolver())
              @template.part.field(form, "server", t("Public name server"), placeholder = "9.9.9.9", required = true,
                  hint = t("One of the zone's own, or a public resolver. "
                      + "An instance administrator can let this workspace ask this machine's resolver."))
            @else
              @template.part.field(form, field.name(), t(field.label()),
                  placeholder = main ? kind.description().example() : null, required = main)
            @endif
          @else
            <div class="field">
              <label for="field-${field.name()}">${t(field.label())}</label>
              <select id="field-${field.name()}" name="${field.name()}">
                @for(String choice : field.choices())
                  <option selected="${choice.equals(form.value(field.name()))}">${choice}</option>
                @endfor
              </select>
            </div>
          @endif
        @endfor
        !{boolean named = kind.addressFields().isEmpty();}
        @template.part.field(form, "name", named ? t("Name") : t("Name (optional)"), required = named)
        @template.monitors.part.twin(request)
      `)
      <div class="actions">
        <button>${t("Add monitor")}</button><a class="button button-quiet" href="/monitors">${t("Cancel")}</a>
      </div>
    </form>
  @endif
`)
