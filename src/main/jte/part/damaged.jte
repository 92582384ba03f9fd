@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.definitions.Stored<?> stored
@if(stored.damaged())
  <span class="text-error">
    ${t("Its stored settings are damaged, so it is out of service.")}
    ${stored.fromConfig()
        ? t("Restart the server, or apply the config file again.")
        : t("Enter its settings again, or delete it.")}
  </span>
@endif
