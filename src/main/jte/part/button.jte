@param com.vitrinaengine.web.PageRequest request
@param String action
@param String label
@param String style = "button-quiet"
<form method="post" action="${action}">@template.part.csrf(request)<button class="${style}">${label}</button></form>
