@import com.vitrinaengine.core.Text
@import com.vitrinaengine.statuspage.Story
@import static com.vitrinaengine.text.Words.t
@param Story.Stage chosen
<select name="status" aria-label="${t("State")}">@for(Story.Stage stage : Story.Stage.values())<option value="${Text.code(stage)}" selected="${stage == chosen}">${stage.word()}</option>@endfor</select>
