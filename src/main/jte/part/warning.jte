@param String word
<span class="state" data-state="warning">${word}</span>
