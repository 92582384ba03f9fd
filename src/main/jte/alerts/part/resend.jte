@import com.vitrinaengine.alerting.queue.Deliveries
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param Deliveries.Delivery it
@if(it.maySendAgain() && request.mayEdit())
  @template.part.button(request, "/deliveries/" + it.id() + "/resend", t("Send again"))
@endif
