"""The audit page's style sheet and script. Neither holds anything from the level."""

STYLE = """
:root { color-scheme: dark }
body { margin: 0; display: flex; height: 100vh; font: 15px/1.4 system-ui, sans-serif;
  background: #16181c; color: #e8e8e8 }
#view { flex: 1; display: flex; flex-direction: column; min-width: 0; min-height: 0 }
svg { flex: 1; min-height: 0; width: 100%; cursor: grab; touch-action: none; user-select: none }
nav, footer, .legend { display: flex; flex-wrap: wrap; gap: 6px 18px; font-size: 13px; align-items: center }
nav, footer { padding: 10px 16px }
nav label, button { display: inline-block; padding: 4px 10px; margin-left: 3px; border: 0; border-radius: 4px;
  background: #2c3038; color: inherit; font: inherit; cursor: pointer }
nav input { position: absolute; opacity: 0 } nav label:has(:checked) { background: #4772b3 }
nav label:has(:focus-visible) { outline: 2px solid #fff }
footer i { display: inline-block; width: 12px; height: 12px; margin-right: 6px }
#bar { height: 3px; background: #e8e8e8; vertical-align: middle } .end { margin-left: auto }
main { width: 400px; padding: 0 18px 18px; overflow: auto; background: #22252b; overflow-wrap: anywhere }
h1 { font-size: 21px } h2 { font-size: 16px } h3 { font-size: 15px; margin: 0 } a { color: #8fcdf5 }
small { color: #b4b9c2; font-weight: 400 } h3 small { float: right } #player small { display: block }
.error { --tone: #ff5c4d } .note { --tone: #ffc247 } .known { --tone: #a5abb5 } .spawn, .goal { --tone: #fff }
.notice { border-left: 3px solid #ffc247; padding-left: 10px }
article { padding: 9px 10px; margin: 0 -10px; border-radius: 6px } article p { margin: 4px 0 }
main [data-item] { cursor: pointer } main [data-item]:hover, main .chosen { background: #363b45 }
article b { background: var(--tone); color: #000; border-radius: 11px; padding: 1px 7px; margin-right: 4px }
.wide { overflow-x: auto } table { width: 100%; border-collapse: collapse; font-size: 14px; white-space: nowrap }
th, td { padding: 3px 6px; text-align: right } th:first-child { text-align: left } [data-item] th { font-weight: 400 }
tr:first-child th { white-space: normal; overflow-wrap: normal; vertical-align: bottom }
.quickest { color: #7fe0a8 } .none { color: #ff8a7f }
.off { display: none } .storey.below { opacity: .22 }
.floor, .wall, .route, .extent, defs path { vector-effect: non-scaling-stroke; stroke-linejoin: round }
.floor { stroke: #16181c; stroke-width: 1.5; paint-order: stroke }
.rim { fill: none; stroke: #000; stroke-width: 2; stroke-opacity: .4 }
.colours { opacity: .8 } .colours path { fill: currentColor; stroke: currentColor; stroke-linejoin: round }
.wall { stroke: #eef0f4; stroke-width: 1.6; stroke-linecap: round; fill: none }
.extent { stroke: var(--tone); stroke-width: 5; stroke-linecap: round }
.extent.flipped_floor, .extent.away, .route { display: none } .extent.chosen, .route.chosen { display: inline }
.route { fill: none; stroke: #fff; stroke-width: 3; filter: drop-shadow(0 0 calc(var(--pin) * 1.5px) #000) }
.pin { cursor: pointer } .pin g { transform: scale(var(--pin)) } .pin.away { opacity: .3 }
.pin circle, .pin path { fill: var(--tone); stroke: #000; stroke-width: 1.5 }
.pin.chosen circle { stroke: #fff; stroke-width: 4 }
.pin text { font-size: 13px; font-weight: 700; text-anchor: middle; dominant-baseline: central }
.pin .caption { fill: #fff; stroke: #000; stroke-width: 3.5; stroke-linejoin: round; paint-order: stroke }
.shy, .away .caption { display: none } .pin:hover .caption, .pin.chosen .caption { display: inline }
@media (max-width: 800px) { body { flex-direction: column } main { width: auto; flex: 1 } }
"""

SCRIPT = """
const one = selector => document.querySelector(selector), all = selector => document.querySelectorAll(selector);
const svg = one("svg"), box = svg.viewBox.baseVal, whole = svg.getAttribute("viewBox");
function rescale() {
  const pixels = svg.getScreenCTM().a, perMetre = pixels / svg.dataset.unit;
  const power = 10 ** Math.floor(Math.log10(120 / perMetre));
  const metres = [5, 2, 1].find(each => each * power * perMetre <= 120) * power;
  svg.style.setProperty("--pin", 1 / pixels);
  one("#bar").style.width = metres * perMetre + "px";
  one("output").textContent = +metres.toPrecision(1) + " m";
}
function show() {
  const storey = +one("[name=storey]:checked").value, layer = one("[name=layer]:checked").value;
  all(".storey").forEach(each => {
    each.classList.toggle("off", +each.dataset.storey > storey);
    each.classList.toggle("below", +each.dataset.storey < storey);
  });
  all("[data-on]").forEach(each => each.classList.toggle("away", +each.dataset.on !== storey));
  all("[data-layer]").forEach(each => each.classList.toggle("off", each.dataset.layer !== layer));
  rescale();
}
function choose(item) {
  all("[data-item]").forEach(each => each.classList.toggle("chosen", each.dataset.item === item));
  one("main .chosen")?.scrollIntoView({block: "nearest"});
  const pin = one(".pin.chosen");
  if (pin) all("[name=storey]")[svg.appendChild(pin).dataset.on].checked = true;
  show();
}
all("[data-item]").forEach(each => each.onclick = () => choose(each.dataset.item));
all("main [data-item]").forEach(each => each.onfocus = each.onclick);
one("nav").onchange = show;
one("#fit").onclick = () => { svg.setAttribute("viewBox", whole); rescale(); };
svg.addEventListener("wheel", event => {
  event.preventDefault();
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const zoom = event.deltaY > 0 ? 1.2 : 1 / 1.2;
  box.x = at.x - (at.x - box.x) * zoom; box.y = at.y - (at.y - box.y) * zoom;
  box.width *= zoom; box.height *= zoom;
  rescale();
}, {passive: false});
let last;
svg.onpointerdown = event => last = event;
svg.onpointermove = event => {
  if (!event.buttons || !last) return;
  const scale = svg.getScreenCTM().a;
  box.x -= (event.clientX - last.clientX) / scale; box.y -= (event.clientY - last.clientY) / scale;
  last = event;
};
onpointerup = () => last = null;
onresize = rescale;
choose(location.hash.slice(1));
"""
