// The view is kept in the page's address, so a link opens the game where it was copied.

import type { Camera } from "skywright";

export interface Address {
  x: number;
  y: number;
  altitude: number;
  flying: boolean;
  time: string | undefined;
}

/** Whatever is missing or makes no sense is taken from the start of the game. */
export function readAddress([startX, startY]: [number, number]): Address {
  const values = new URLSearchParams(location.hash.slice(1));
  const number = (name: string, usual: number, [least, most]: [number, number]): number => {
    const value = Number.parseFloat(values.get(name) ?? "");
    return value >= least && value <= most ? value : usual;
  };
  const altitude = number("altitude", 0, [0, 400]);
  const flying = altitude > 0;
  return {
    x: number("x", startX, [-1e6, 1e6]),
    y: number("y", startY, [-1e6, 1e6]),
    altitude: flying ? altitude : Math.round(number("floor", 0, [-8, 60])),
    flying,
    time: values.get("time")?.match(/^([01]\d|2[0-3]):[0-5]\d$/)?.[0],
  };
}

/** To a tenth of a tile, toward the tile's middle. The nearest tenth may lie in a wall that the taxi has stopped at. */
function shortened(position: number): string {
  const middle = Math.floor(position) + 0.5;
  return (middle + Math.trunc((position - middle) * 10.000001) / 10).toFixed(1);
}

export function writeAddress({ x, y, altitude, onFoot }: Camera, time: string): void {
  const height = onFoot ? `floor=${altitude}` : `altitude=${altitude.toFixed(2)}`;
  const hash = `#x=${shortened(x)}&y=${shortened(y)}&${height}&time=${time}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
}
