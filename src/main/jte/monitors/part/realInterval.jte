@import com.vitrinaengine.core.Durations
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.scheduling.slots.RealInterval real
@param java.time.Duration asked
@if(real != null)
  <p>
    <b>${t("It is checked every {0}, not every {1}.", Durations.format(real.length()), Durations.format(asked))}</b>
    ${t(real.reason())}
  </p>
@endif
