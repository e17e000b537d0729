import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import Plot from "uplot";
import "uplot/dist/uPlot.min.css";
import { useBeat, useLoad } from "../../ui/load";
import { Screen } from "../../ui/screen";
import { Await } from "../../ui/states";
import { colour, isDark } from "../../ui/theme";
import { clock } from "../format";
import { api } from "../session";
import { Failures } from "./failures";

const REFRESH_MS = 2500;
const HEIGHT = 170;
const SUMMED_S = 60;

export function Activity(): JSX.Element {
  const activity = useLoad(() => api().getActivity(), null, useBeat(REFRESH_MS));
  return (
    <Screen title="Activity">
      <Await of={activity}>
        {({ step_s, items: all }) => {
          // The last step is not over, and would end each line with a dip.
          const items = all.slice(0, -1);
          const [times, lately] = [items.map(({ at }) => Date.parse(at) / 1000), all.slice(-SUMMED_S / step_s)];
          const rate = (title: string, name: "moves" | "notifications"): JSX.Element => (
            <Chart
              title={title}
              figure={lately.reduce((sum, step) => sum + step[name], 0).toLocaleString("en")}
              caption="in the last minute"
              labels={["A second"]}
              data={[times, items.map((step) => step[name] / step_s)]}
            />
          );
          const slowest = Math.max(0, ...lately.map((step) => step.p99_ms ?? 0));
          return (
            <div class="charts">
              {rate("Moves", "moves")}
              {rate("Notifications", "notifications")}
              <Chart
                title="Latency, until on disk"
                figure={slowest ? `${Number(slowest.toPrecision(2))} ms` : "Idle"}
                caption="worst p99 of the minute"
                labels={["p50, ms", "p99, ms"]}
                data={[times, items.map((step) => step.p50_ms ?? null), items.map((step) => step.p99_ms ?? null)]}
              />
            </div>
          );
        }}
      </Await>
      <Failures />
    </Screen>
  );
}

interface ChartProps {
  title: string;
  figure: string;
  caption: string;
  labels: string[];
  data: Plot.AlignedData;
}

function options(labels: string[], width: number): Plot.Options {
  const axis = { stroke: colour("soft"), grid: { stroke: colour("line"), width: 1 }, ticks: { show: false } };
  const line = (label: string, index: number): Plot.Series => ({
    label,
    width: 2,
    stroke: colour(index ? "danger" : "accent"),
    points: { size: 3 },
  });
  return {
    width,
    height: HEIGHT,
    cursor: { drag: { x: false } },
    scales: { y: { range: (_, _least, most) => [0, (most || 1) * 1.15] } },
    axes: [
      {
        ...axis,
        size: 28,
        space: 55,
        incrs: [60, 120, 300, 600, 900],
        values: (_, ticks) => ticks.map((tick) => clock(tick * 1000).slice(0, 5)),
      },
      axis,
    ],
    series: [{ label: "Time", value: (_, at) => (at ? clock(at * 1000) : "--") }, ...labels.map(line)],
  };
}

function Chart({ title, figure, caption, labels, data }: ChartProps): JSX.Element {
  const [holder, plot] = [useRef<HTMLDivElement>(null), useRef<Plot>(null)];
  useEffect(() => {
    const element = holder.current;
    if (!element) return undefined;
    const made = new Plot(options(labels, element.clientWidth), data, element);
    const observer = new ResizeObserver(() => made.setSize({ width: element.clientWidth, height: HEIGHT }));
    observer.observe(element);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [isDark.value]);
  useEffect(() => plot.current?.setData(data), [data]);
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      <p>
        <strong class="figure">{figure}</strong> <span class="meta">{caption}</span>
      </p>
      <div ref={holder} class="plot" aria-hidden="true" />
    </section>
  );
}
