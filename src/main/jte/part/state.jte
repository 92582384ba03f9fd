@import com.vitrinaengine.core.Text
@import com.vitrinaengine.web.Formats
@param com.vitrinaengine.core.state.State state
@param String word = null
<span class="state" data-state="${Text.code(state)}">${word == null ? Formats.state(state) : word}</span>
