@param String title
@param boolean open
@param gg.jte.Content fields
<details class="card fold" open="${open}">
  <summary><b>${title}</b></summary>
  <div class="columns">${fields}</div>
</details>
