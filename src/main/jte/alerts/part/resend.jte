@import com.vitrinaengine.alerting.queue.Deliveries
@import static com.vitrinaengine.text.Words.t
@param com.vitrinaengine.web.PageRequest request
@param Deliveries.Delivery it
@if(it.maySendAgain() && request.mayEdit())
  <form method="post" action="/deliveries/${it.id()}/resend">
    @template.part.csrf(request)<button class="quiet">${t("Send again")}</button>
  </form>
@endif
