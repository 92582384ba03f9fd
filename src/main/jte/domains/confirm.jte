@param com.vitrinaengine.domains.RegistryPanel.ConfirmButton view
@template.part.button(view.request(), view.action(), view.label())
