@import com.vitrinaengine.api.OpenApi
@import java.util.TreeMap
@import java.util.TreeSet
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.ApiPage.ApiView view
!{OpenApi api = view.api();}
@template.part.page("API", view.request(), content = @`
  <h1>API</h1>
  <p class="text-muted">
    ${t("All routes are under {0} and need a token. For tools, there is", view.base())}
    <a href="${OpenApi.PATH}">openapi.json</a>.
  </p>
  <pre>curl -H "Authorization: Bearer $TOKEN" '${view.base()}/monitors?state=down'</pre>
  <div lang="en">
    <nav class="filters" aria-label="Index">
      @for(String group : view.groups().keySet())<a href="#to-${group}">${group}</a>@endfor
      <a href="#schemas">Schemas</a>
    </nav>
    @for(var group : view.groups().asMap().entrySet())
      <h2 id="to-${group.getKey()}">/${group.getKey()}</h2>
      <ul class="card list">
        @for(var it : group.getValue())
          <li id="${it.id()}">
            <code><b>${it.method()}</b> ${it.path()}</code><span class="tag">${it.role()}</span>
            <p>
              ${it.summary()}
              @if(it.body() != null) Takes <a href="#${it.body()}">${it.body()}</a>.@endif
              @if(it.returns() != null)
                Returns
                @if(it.returns().endsWith("[]"))a page of @endif
                <a href="#${it.returns().replace("[]", "")}">${it.returns().replace("[]", "")}</a>.
              @endif
              @for(String parameter : it.query())
                <small><code>${parameter}</code> ${api.describe(parameter)}</small>
              @endfor
            </p>
          </li>
        @endfor
      </ul>
    @endfor
    <h2 id="schemas">Schemas</h2>
    <p class="text-muted">In a type, [] is a list and {} a map; ? may be null, and ! is always there.</p>
    <nav class="filters" aria-label="Schemas">
      @for(String name : new TreeSet<>(api.schemas().keySet()))<a href="#${name}">${name}</a>@endfor
    </nav>
    @for(var schema : new TreeMap<>(api.schemas()).entrySet())
      <h3 id="${schema.getKey()}">${schema.getKey()}</h3>
      <div class="card card-flush">
        <table>
          <tbody>
            @for(var member : schema.getValue())
              <tr>
                <th scope="row"><code>${member.name()}</code></th>
                <td class="table-prose">
                  <code class="text-muted">${member.type().replace("|", " | ")}</code> ${member.description()}
                </td>
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    @endfor
  </div>
`)
