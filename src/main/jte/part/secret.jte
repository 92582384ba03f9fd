@import static com.vitrinaengine.text.Words.t
@param String text
@param String secret
<p class="notice notice-good" role="status">${text} ${t(
    "This page can be opened again for 15 minutes, in this browser only. After that, it is gone for good.")}</p>
<pre>${secret}</pre>
