@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.scheduling.slots.RealInterval real
@param java.time.Duration asked
@if(real != null)
  <p>
    <b>${t("It is checked every {0}, not every {1}.", Units.setting(real.length()), Units.setting(asked))}</b>
    ${t(real.reason())}
  </p>
@endif
