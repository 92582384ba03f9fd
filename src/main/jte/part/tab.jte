@param String path
@param String label
@param String section
<a href="${path}" aria-current="${section.equals(path) ? "page" : null}">${label}</a>
