@param String text
@param String secret
<p class="notice notice-good" role="status">${text}</p>
<pre>${secret}</pre>
