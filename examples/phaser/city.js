// Streams the 3×3 chunks of a Tiled export round the camera, and draws their floors by the depth rules.
// Drag to move. ?x=4311&y=3385&altitude=5 opens on a spot.

const slider = document.getElementById('altitude');
const status = document.getElementById('status');
const query = new URLSearchParams(location.search);
const wrap = (value, side) => ((value % side) + side) % side;
const byName = (properties) => Object.fromEntries(properties.map(({ name, value }) => [name, value]));

class City extends Phaser.Scene {
  chunks = new Map();

  preload() {
    this.load.setPath('export').json('manifest', 'manifest.json');
  }

  create() {
    const world = (this.world = this.cache.json.get('manifest'));
    if (!world) {
      status.value = 'There is no export here: see docs/engines.md';
      return this.scene.pause();
    }
    this.parts = new Map(world.chunks.map((part) => [String(part.chunk), part]));
    this.focus = new Phaser.Math.Vector2(Number(query.get('x') ?? world.start[0]), Number(query.get('y') ?? world.start[1]));
    slider.max = world.settings.depth.ceiling;
    slider.value = query.get('altitude') ?? 5;
    this.input.on('pointermove', ({ isDown, position, prevPosition }) => {
      if (isDown) this.focus.add(prevPosition.clone().subtract(position).scale(1 / world.tile_size / this.cameras.main.zoom));
    });
    this.flat = new Map();
    this.load.on('complete', () => this.chunks.forEach((chunk) => this.build(chunk)));
  }

  stream() {
    const { chunk_size: side, size } = this.world;
    const wanted = new Set();
    for (let step = 0; step < 9; step++) {
      const at = [Math.floor(this.focus.x / side) + (step % 3) - 1, Math.floor(this.focus.y / side) + Math.floor(step / 3) - 1];
      const [key, part] = [String(at), this.parts.get(String(at.map((value, axis) => wrap(value, size[axis]))))];
      wanted.add(key);
      if (!part || this.chunks.has(key)) continue;
      const inside = ({ x, y }) => x >= part.x && x < part.x + part.width && y >= part.y && y < part.y + part.height;
      const corner = { x: at[0] * side + wrap(part.x, side), y: at[1] * side + wrap(part.y, side) };
      this.chunks.set(key, { part, corner, footprints: this.world.footprints.filter(inside), layers: [], animated: [] });
      this.load.tilemapTiledJSON(part.file, part.file);
      this.load.start();
    }
    for (const [key, { map, part }] of this.chunks) {
      if (wanted.has(key)) continue;
      map?.destroy();
      this.cache.tilemap.remove(part.file);
      this.chunks.delete(key);
    }
  }

  build(chunk) {
    const data = this.cache.tilemap.get(chunk.part.file)?.data;
    if (chunk.map || !data) return;
    const missing = data.tilesets.filter(({ name }) => !this.textures.exists(name));
    if (missing.length) {
      missing.forEach(({ name, image }) => this.load.image(name, `chunks/${image}`));
      return this.time.delayedCall(0, () => this.load.start());
    }
    chunk.map = this.make.tilemap({ key: chunk.part.file, insertNull: true });
    const art = data.tilesets.map(({ name }) => chunk.map.addTilesetImage(name));
    const shown = chunk.map.layers.filter(({ visible }) => visible).map(({ name, properties }) => ({ name, ...byName(properties) }));
    // A layer of mere art, such as the crown of a tree, comes and goes with the layer that it belongs to.
    const objects = new Set(shown.filter(({ role }) => role === 'object').map(({ layer }) => layer));
    chunk.layers = shown.map(({ name, floor, layer }) => ({ floor, isObject: objects.has(layer), tiles: chunk.map.createLayer(name, art) }));
    // Phaser 3 reads a tile's animation, but does not play it.
    const tiles = chunk.layers.flatMap(({ tiles }) => tiles.layer.data.flat()).filter((tile) => tile?.getTileData()?.animation);
    chunk.animated = tiles.map((tile) => ({ tile, first: tile.tileset.firstgid, frames: tile.getTileData().animation }));
  }

  animate(time) {
    for (const { tile, first, frames } of [...this.chunks.values()].flatMap(({ animated }) => animated)) {
      let left = time % frames.reduce((sum, { duration }) => sum + duration, 0);
      tile.index = first + frames.find(({ duration }) => (left -= duration) < 0).tileid;
    }
  }

  update(time) {
    this.stream();
    this.animate(time);
    const { tile_size: pixels, settings: { depth } } = this.world;
    const altitude = Number(slider.value);
    const camera = this.cameras.main;
    camera.setZoom(Phaser.Math.Linear(depth.ground_zoom, depth.ceiling_zoom, altitude / depth.ceiling)).centerOn(0, 0);
    // Each floor is scaled about the camera, which gives parallax, and dimmed by its distance.
    const place = (thing, floor, { x, y }, order) => {
      const scale = depth.scale ** (altitude - floor);
      thing.setScale(scale).setPosition((x - this.focus.x) * pixels * scale, (y - this.focus.y) * pixels * scale).setDepth(floor + order);
    };
    const dim = Phaser.Display.Color.HexStringToColor(depth.dim_colour);
    const dimmed = (colour, floor) => {
      const { r, g, b } = Phaser.Display.Color.Interpolate.ColorWithColor(dim, colour, 1, depth.clarity ** (altitude - floor));
      return Phaser.Display.Color.GetColor(r, g, b);
    };
    const isSeen = (floor) => (altitude === 0 ? floor === 0 : floor >= 0 && floor < altitude);
    const isMinimal = (floor) => floor > 0 && altitude - floor >= depth.minimal_from;
    this.flat.forEach((shapes) => shapes.clear());
    for (const chunk of this.chunks.values()) {
      chunk.layers.forEach(({ floor, isObject, tiles }, index) => {
        tiles.setVisible(isSeen(floor) && !isMinimal(floor) && !(isObject && altitude - floor >= depth.reduced_from));
        place(tiles, floor, chunk.corner, index / 1000);
        if (chunk.tinted !== altitude) tiles.setTint(dimmed(new Phaser.Display.Color(255, 255, 255), floor));
      });
      chunk.tinted = chunk.map && altitude;
      // From the air a building is solid: a slab for each storey, and one at the camera's height if it reaches that.
      for (const { x, y, width, height, floors, colour } of altitude > 0 ? chunk.footprints : []) {
        for (let floor = 0; floor <= Math.min(floors, Math.ceil(altitude) - 1); floor++) {
          const isRoof = floor === floors;
          if (isRoof && !isMinimal(floor)) continue;
          if (!this.flat.has(floor)) this.flat.set(floor, this.add.graphics());
          const shade = Phaser.Display.Color.HexStringToColor(colour).darken(isRoof ? 0 : 14 + (floor % 2) * 5);
          const [left, top] = [chunk.corner.x + x - chunk.part.x - this.focus.x, chunk.corner.y + y - chunk.part.y - this.focus.y];
          this.flat.get(floor).fillStyle(dimmed(shade, floor)).fillRect(left * pixels, top * pixels, width * pixels, height * pixels);
        }
      }
    }
    this.flat.forEach((shapes, floor) => place(shapes, floor, this.focus, 0.9));
    const loaded = [...this.chunks.values()].filter(({ map }) => map).length;
    status.value = `${altitude.toFixed(2)} floors · ${Math.floor(this.focus.x)}, ${Math.floor(this.focus.y)} · ${loaded} chunks`;
  }
}

new Phaser.Game({ scene: City, backgroundColor: '#14161b', scale: { mode: Phaser.Scale.RESIZE } });
