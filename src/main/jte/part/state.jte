@import com.vitrinaengine.core.Text
@import com.vitrinaengine.web.Show
@param com.vitrinaengine.core.state.State state
@param String word = null
<span class="state ${Text.code(state)}">${word == null ? Show.state(state) : word}</span>
