// The charts, by Plotly. Each bar opens its reviews, by pointer or by keyboard.
"use strict";
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
// Plotly reads some HTML in labels.
const label = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const shortened = (text) => (text.length > 22 ? `${Array.from(text).slice(0, 21).join("")}…` : text);

function rankedBars({ section, bars }) {
  const traces = [[3, 1], [1, 2], [2, 3]].map(([stance, place]) => ({
    type: "bar",
    orientation: "h",
    name: STANCES[stance],
    y: bars.map((_, row) => row),
    x: bars.map((bar) => bar[place]),
    marker: { color: colour(STANCES[stance]), line: { color: "#fff", width: 1 } },
    texttemplate: "%{x:,}",
    textposition: "inside",
    textangle: 0,
    insidetextfont: { color: stance === 1 ? colour("ink") : "#fff" },
    opens: bars.map((bar) => [{ section, theme: bar[0], stance }, bar[place], `${names.themes[bar[0]]}, ${STANCES[stance]}`]),
  }));
  const ticktext = bars.map(([theme]) => `${label(shortened(names.themes[theme]))} `);
  return [traces, {
    height: 80 + 27 * bars.length,
    barmode: "stack",
    bargap: 0.22,
    uniformtext: { mode: "hide", minsize: 11 },
    showlegend: true,
    legend: { orientation: "h", traceorder: "normal", x: 1, xanchor: "right", y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
    xaxis: { tickformat: ",d", minallowed: 0, ...(Math.max(...bars.map(([, a, b, c]) => a + b + c)) < 8 && { dtick: 1 }), title: { text: `${names.noun}s`, standoff: 4 } },
    yaxis: { autorange: "reversed", tickvals: traces[0].y, ticktext },
  }];
}

function trend({ section, theme, periods, thin }) {
  const rows = periods.map(([name, first, last, partial, reviews, complaints, expected]) =>
    ({ name, first, last, partial, reviews, complaints, expected, drawn: reviews >= thin }));
  const x = rows.map((_, place) => place);
  const bars = {
    type: "bar",
    x,
    y: rows.map((row) => (row.drawn ? row.complaints / row.reviews : 0)),
    marker: { color: colour("negative"), pattern: { shape: rows.map((row) => (row.partial ? "/" : "")), size: 5, solidity: 0.45, fgcolor: colour("negative"), bgcolor: "#fff" } },
    opens: rows.map((row) => [
      { section, theme, stance: NEGATIVE, first: row.first, last: row.last },
      row.drawn ? row.complaints : 0,
      `${names.themes[theme]}, negative, ${row.name}${row.partial ? " (partial)" : ""}`,
      ` of ${row.reviews.toLocaleString("en")}`,
    ]),
  };
  const y = rows.map((row) => (row.drawn ? row.expected : null));
  const mix = { type: "scatter", mode: "lines", x, y, hoverinfo: "skip", line: { dash: "dot", width: 2, color: colour("ink") } };
  const tickvals = x.filter((place) => place % Math.ceil(x.length / 4) === 0);
  // A week is known by its first day.
  const ticktext = tickvals.map((place) => rows[place].name.replace(/ to .*/, "").replace(/^(\d+ \w+) \d{4}$/, "$1"));
  return [[bars, mix], {
    showlegend: false,
    xaxis: { tickvals, ticktext, tickangle: 0, range: [-0.6, x.length - 0.4] },
    yaxis: { tickformat: ".1~%", rangemode: "tozero", nticks: 5 },
  }];
}

async function draw(chart) {
  const place = byId(chart.id);
  const [traces, layout] = chart.bars ? rankedBars(chart) : trend(chart);
  const opens = traces.map((trace) => trace.opens);
  const told = ([, count, about, base]) => `${about}: ${count.toLocaleString("en")}${base ?? ""} ${names.noun}s`;
  for (const trace of traces.filter((one) => one.opens)) {
    Object.assign(trace, { hovertext: trace.opens.map((bar) => label(told(bar))), hoverinfo: "text", opens: undefined });
  }
  for (const axis of [layout.xaxis, layout.yaxis]) {
    Object.assign(axis, { fixedrange: true, automargin: true, zeroline: false, gridcolor: "#e8ebef" });
  }
  const common = { font: { family: "system-ui, sans-serif", size: 13, color: colour("ink") }, margin: { l: 4, r: 8, t: 6, b: 4 }, dragmode: false };
  if (layout.height) place.style.height = `${layout.height}px`;
  await Plotly.newPlot(place, traces, { ...common, ...layout, height: undefined }, { displayModeBar: false, responsive: true });
  place.on("plotly_click", ({ points: [point] }) => {
    const bar = opens[point.curveNumber][point.pointIndex];
    if (bar[1]) openReviews(...bar);
  });
  // Plotly's bars take no focus of their own.
  place.querySelectorAll(".barlayer .trace").forEach((trace, number) => {
    trace.querySelectorAll(".point").forEach((point, index) => {
      const bar = opens[number][index];
      if (!bar[1]) return;
      for (const [name, value] of Object.entries({ tabindex: 0, role: "button", "aria-label": told(bar) })) point.setAttribute(name, value);
      point.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        openReviews(...bar);
      });
    });
  });
}

Promise.all(names.charts.map(draw)).then(() => document.body.classList.add("drawn"));
// Paper is narrower than the screen, and no resize event says so.
matchMedia("print").addEventListener("change", () => {
  for (const { id } of names.charts) Plotly.relayout(id, { autosize: true });
});
