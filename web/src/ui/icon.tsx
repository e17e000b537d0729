import type { JSX } from "preact";

const PATHS = {
  alert: "M12 4l9.5 16h-19zM12 10v4M12 17v.1",
  back: "M15 5l-7 7 7 7",
  book: "M12 6c-2-1.5-5-2-9-2v14c4 0 7 .5 9 2 2-1.5 5-2 9-2V4c-4 0-7 .5-9 2zM12 6v14",
  box: "M4 7.5L12 3l8 4.5v9L12 21l-8-4.5zM4 7.5l8 4.5 8-4.5M12 12v9",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  clock: "M3 12a9 9 0 1018 0 9 9 0 00-18 0M12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  dislike: "M17 4h3v10h-3zM17 13l-5 8c-2 0-2.5-2-1.5-6H6c-1.5 0-2.2-1.2-2-2.5L5.5 6c.3-1.2 1-2 2.5-2h9",
  down: "M5 9l7 7 7-7",
  eye: "M2 12c2.5-4.5 6-7 10-7s7.5 2.5 10 7c-2.5 4.5-6 7-10 7s-7.5-2.5-10-7zM9 12a3 3 0 106 0 3 3 0 00-6 0",
  globe: "M3 12a9 9 0 1018 0 9 9 0 00-18 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  headphones: "M4 15v-3a8 8 0 0116 0v3M4 14h4v6H5a1 1 0 01-1-1zM20 14h-4v6h3a1 1 0 001-1z",
  hidden: "M3 9c2.5 3.5 5.5 5 9 5s6.5-1.5 9-5M12 14v4M6.5 12.7L4 16M17.5 12.7L20 16",
  inbox: "M6 10a6 6 0 1112 0v4l2 3H4l2-3zM10 20.5h4",
  like: "M7 20H4V10h3zM7 11l5-8c2 0 2.5 2 1.5 6H18c1.5 0 2.2 1.2 2 2.5L18.5 18c-.3 1.2-1 2-2.5 2H7",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  minus: "M5 12h14",
  next: "M9 5l7 7-7 7",
  page: "M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h5",
  people: "M6 8a3 3 0 106 0 3 3 0 00-6 0M3 20c0-4 2.5-6 6-6s6 2 6 6M16 5a3 3 0 010 6M18 14.5c2 .8 3 2.5 3 5.5",
  photo: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9v.1",
  pin: "M12 21c-4-4-7-7.5-7-11a7 7 0 1114 0c0 3.5-3 7-7 11zM9.5 10a2.5 2.5 0 105 0 2.5 2.5 0 00-5 0",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h3v3h3v3M14 20h2M20 14v.1",
  route: "M4 18a2 2 0 104 0 2 2 0 00-4 0M16 6a2 2 0 104 0 2 2 0 00-4 0M8 18h8a3 3 0 000-6H8a3 3 0 010-6h8",
  search: "M4 11a7 7 0 1014 0 7 7 0 00-14 0M16 16l5 5",
  servers: "M4 4h16v7H4zM4 13h16v7H4zM8 7.5v.1M8 16.5v.1",
  star: "M12 3l2.8 6 6.2.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.8 9.2 9z",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  tick: "M5 12.5l4.5 4.5L19 7.5",
  van: "M5 17H2V6h12v11H9M14 9h4l4 4v4h-3M14 17h1M5 17a2 2 0 104 0 2 2 0 00-4 0M15 17a2 2 0 104 0 2 2 0 00-4 0",
  why: "M3 12a9 9 0 1018 0 9 9 0 00-18 0M9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1.2-1.5 2.3M12 17v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" data-name={name} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
