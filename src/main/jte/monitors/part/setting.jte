@import com.vitrinaengine.core.input.Setting
@import com.vitrinaengine.core.input.ZoneNames
@import java.util.List
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.Form form
@param Setting setting
@param com.vitrinaengine.web.monitors.EmptyFields empty = null
!{String hint = empty == null ? t(setting.hint()) : empty.hint(setting.key(), t(setting.hint()));}
@if(setting.shape() == Setting.Shape.FLAG)
  <div id="field-${setting.key()}" class="field columns-whole">
    @template.part.tick(form, setting.key(), t(setting.label()))
  </div>
@elseif(!setting.display().options().isEmpty())
  @template.part.settingOptions(form, setting)
@elseif(setting.shape().hasLines())
  @template.part.field(form, setting.key(), t(setting.label()), type = "lines", rows = 2,
      hint = t("One a line.") + " " + hint)
@elseif(setting.shape() == Setting.Shape.DURATION)
  @template.part.duration(form, setting.key(), t(setting.label()), hint = hint,
      units = setting.key().equals("timeout") ? List.of("s", "ms") : List.of("m", "s", "h", "d"))
@else
  @template.part.field(form, setting.key(), t(setting.label()), hint = hint,
      suggestions = setting.shape() == Setting.Shape.ZONE ? ZoneNames.OFFERED : null)
@endif
