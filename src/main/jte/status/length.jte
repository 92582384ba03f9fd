@import com.vitrinaengine.text.Units
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.statuspage.PublicIncident incident
@param java.time.ZoneId zone
<small>
  ${Units.local(incident.startedAt(), zone)}
  @if(incident.resolvedAt() == null)
    · ${t("Under way")}
  @elseif(incident.resolvedAt().isAfter(incident.startedAt()))
    · ${Units.between(incident.startedAt(), incident.resolvedAt())}
  @endif
</small>
