@import com.vitrinaengine.core.state.State
@import com.vitrinaengine.identity.KeyRing
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.instance.KeyPages.KeysView view
@template.part.page(t("Keys"), view.request(), content = @`
  <div class="heading"><h1>${t("Keys")}</h1></div>
  <p class="text-muted">
    ${t("Every request is signed. A new key is published at once and signs an hour later; "
        + "the old one stays published for a week.")}
  </p>
  <div class="card">
    @template.part.confirm(view.request(), "/keys", t("Rotate"),
        warning = t(
            "A site that has pinned the present key will refuse checks an hour from now, until it takes the new one."))
  </div>
  @for(KeyRing.StoredKey key : view.ring().entries())
    !{KeyRing.Stage stage = view.ring().stage(key);}
    <section class="card card-titled">
      <div class="heading">
        <code>${key.id()}</code>
        @template.part.state(state = stage == KeyRing.Stage.SIGNING ? State.UP
            : stage == KeyRing.Stage.WAITING ? State.PENDING
            : State.PAUSED,
            word = switch (stage) {
                case SIGNING -> t("Signing");
                case WAITING -> t("Starts signing soon");
                case RETIRING -> t("Still published");
                case RETIRED -> t("Retired");
                case REVOKED -> t("Revoked");
            })
      </div>
      <p class="text-muted">
        @if(key.revokedAt() != null)
          ${t("Revoked")} · @template.part.time(key.revokedAt())
        @else
          @template.part.time(key.signsFrom())
          @if(key.signsUntil() != null) – @template.part.time(key.signsUntil())@endif
        @endif
      </p>
      @if(stage != KeyRing.Stage.REVOKED)
        @template.part.confirm(view.request(), "/keys/" + key.id() + "/revoke", t("Revoke"),
            warning = t("Sites that verify signatures may refuse checks for up to an hour, "
                + "until they learn the new key."))
      @endif
    </section>
  @endfor
`)
