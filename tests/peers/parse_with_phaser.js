// Prints what Phaser's parser makes of some maps: node parse_with_phaser.js PACKAGE MAP...
const fs = require('fs');

const [name, ...files] = process.argv.slice(2);
const source = `${process.env.NODE_PATH}/${name}/src`;
// Phaser probes the browser as it loads. Its parser needs none.
require.cache[require.resolve(`${source}/device/index.js`)] = { exports: {} };
const parse = require(`${source}/tilemaps/parsers/tiled/ParseJSONTiled.js`);
console.warn = (message) => { throw new Error(message); };

const byName = (properties) => Object.fromEntries(properties.map(({ name, value }) => [name, value]));
const maps = files.map((file) => {
  const map = parse(file, JSON.parse(fs.readFileSync(file, 'utf8')), true);
  return {
    layers: map.layers.map((layer) => ({ ...byName(layer.properties), cells: layer.data.flat().map((tile) => tile && tile.properties) })),
    objects: map.objects.flatMap((layer) => layer.objects).map((object) => ({ ...object, properties: byName(object.properties) })),
  };
});
process.stdout.write(JSON.stringify(maps));
