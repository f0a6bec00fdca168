// Wrong: pours from A to B, but prints that as `pour B A`.
const lines = [];
for (const line of require("fs").readFileSync(0, "utf8").trim().split("\n")) {
  const [A, B, C] = line.split(" ").map(Number);
  for (let b = 0; b !== C; ) {
    lines.push("fill A", "pour B A");
    b += A;
    if (b > B) {
      lines.push("empty B", "pour B A");
      b -= B;
    }
  }
  lines.push("success");
}
console.log(lines.join("\n"));
