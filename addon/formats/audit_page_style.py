"""The audit page's style sheet and script. Neither holds anything from the level."""

STYLE = """
body { margin: 0; display: flex; height: 100vh; font: 15px/1.4 system-ui, sans-serif;
  background: #16181c; color: #e8e8e8 }
#view { flex: 1; display: flex; flex-direction: column; min-width: 0; min-height: 0 }
svg { flex: 1; min-height: 0; width: 100%; cursor: grab; touch-action: none; user-select: none }
footer { display: flex; flex-wrap: wrap; gap: 4px 18px; padding: 10px 16px; font-size: 13px; align-items: center }
footer i { display: inline-block; width: 12px; height: 12px; margin-right: 6px }
footer input { vertical-align: middle }
main { width: 400px; padding: 0 18px 18px; overflow: auto; background: #22252b; overflow-wrap: anywhere }
h1 { font-size: 21px } h2 { font-size: 16px } h3 { font-size: 15px; margin: 0 } a { color: #8fcdf5 }
.error { --tone: #ff5c4d } .note { --tone: #ffc247 } .known { --tone: #a5abb5 } .spawn, .goal { --tone: #fff }
.notice { border-left: 3px solid #ffc247; padding-left: 10px }
article { padding: 9px 10px; margin: 0 -10px; border-radius: 6px; cursor: pointer }
article p { margin: 4px 0 } article small { color: #b4b9c2 }
article:hover, article.chosen { background: #363b45 }
article b { background: var(--tone); color: #000; border-radius: 11px; padding: 1px 7px; margin-right: 4px }
[data-band] path { shape-rendering: crispEdges }
[data-band] .wall { stroke: #d5d9e0; stroke-width: .07; fill: none; shape-rendering: auto }
.extent { stroke: var(--tone); stroke-width: 6; stroke-linecap: round; vector-effect: non-scaling-stroke }
.extent.flipped_floor, .route { display: none }
.chosen .extent, .chosen .route { display: inline }
.route { fill: none; stroke: #fff; stroke-width: 2.5; stroke-linejoin: round; vector-effect: non-scaling-stroke }
.pin { cursor: pointer } .pin g { transform: scale(var(--pin)) }
.pin circle { fill: var(--tone); stroke: #000; stroke-width: 1.5 } .pin.chosen circle { stroke: #fff; stroke-width: 4 }
.pin text { font-size: 13px; font-weight: 700; text-anchor: middle; dominant-baseline: central }
path.bar { stroke: #e8e8e8; stroke-width: 3; vector-effect: non-scaling-stroke }
text.bar { fill: #e8e8e8; dominant-baseline: central }
@media (max-width: 800px) { body { flex-direction: column } main { width: auto; flex: 1 } }
"""

SCRIPT = """
const svg = document.querySelector("svg"), box = svg.viewBox.baseVal, slider = document.getElementById("height");
const all = selector => document.querySelectorAll(selector);
const sizePins = () => svg.style.setProperty("--pin", 1 / svg.getScreenCTM().a);
function choose(number) {
  all("[data-finding]").forEach(each => each.classList.toggle("chosen", each.dataset.finding === number));
  document.querySelector("article.chosen")?.scrollIntoView({block: "nearest"});
}
all("[data-finding]").forEach(each => each.onclick = each.onfocus = () => choose(each.dataset.finding));
slider.oninput = () => {
  all("[data-band]").forEach(each => each.style.display = +each.dataset.band > +slider.value ? "none" : "");
  document.querySelector("output").textContent = ((+slider.value + 1) * slider.dataset.step).toFixed(1) + " m";
};
svg.addEventListener("wheel", event => {
  event.preventDefault();
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const zoom = event.deltaY > 0 ? 1.2 : 1 / 1.2;
  box.x = at.x - (at.x - box.x) * zoom; box.y = at.y - (at.y - box.y) * zoom;
  box.width *= zoom; box.height *= zoom;
  sizePins();
}, {passive: false});
svg.onpointermove = event => {
  if (!event.buttons) return;
  const scale = svg.getScreenCTM().a;
  box.x -= event.movementX / scale; box.y -= event.movementY / scale;
};
onresize = sizePins;
sizePins(); slider.oninput(); choose(location.hash.slice(1));
"""
