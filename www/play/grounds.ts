// The four surfaces, each painted as a tile of side 1 that repeats.

type Pen = CanvasRenderingContext2D;

export const GROUNDS: Record<string, (pen: Pen) => void> = {
  Stone: (pen) => slabs(pen, 3, 4, () => shade(220, 5, 58, 8)),
  Wood: (pen) => slabs(pen, 1, 10, () => shade(28, 40, 44, 10)),
  Gravel: (pen) => specks(pen, 0.014, 0.012, () => shade(38, 18, 58, 26)),
  Grass: (pen) => specks(pen, 0.006, 0.03, () => shade(100, 32, 41, 14)),
};

function slabs(pen: Pen, across: number, down: number, colour: () => string): void {
  const joint = 0.007;
  pen.fillStyle = "#4a443e";
  pen.fillRect(0, 0, 1, 1);
  for (let row = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      pen.fillStyle = colour();
      const x = (column + (row % 2) / 2) / across;
      for (const left of [x, x - 1]) {
        pen.fillRect(left, row / down, 1 / across - joint, 1 / down - joint);
      }
    }
  }
}

function specks(pen: Pen, width: number, height: number, colour: () => string): void {
  pen.fillStyle = colour();
  pen.fillRect(0, 0, 1, 1);
  for (let speck = 0; speck < 9000; speck++) {
    pen.fillStyle = colour();
    pen.fillRect(Math.random() - width / 2, Math.random() - height / 2, width, height);
  }
}

function shade(hue: number, saturation: number, lightness: number, spread: number): string {
  return `hsl(${hue} ${saturation}% ${lightness + spread * (Math.random() - 0.5)}%)`;
}
