// Right: begins every case by pouring from an empty jug, which is legal and changes nothing.
const numbers = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
const lines = [];
for (let i = 0; i + 2 < numbers.length; i += 3) {
  const [A, B, C] = numbers.slice(i, i + 3);
  let a = 0;
  let b = 0;
  for (;;) {
    const amount = Math.min(a, B - b);
    a -= amount;
    b += amount;
    lines.push("pour A B");
    if (b === C) break;
    if (a === 0) {
      a = A;
      lines.push("fill A");
    } else {
      b = 0;
      lines.push("empty B");
    }
  }
  lines.push("success");
}
console.log(lines.join("\n"));
