// Right: pours from B into A until B holds C; often not shortest.
package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for {
		var capA, capB, goal int
		if _, err := fmt.Fscan(in, &capA, &capB, &goal); err != nil {
			return
		}
		for a, b := 0, 0; b != goal; {
			switch {
			case b == 0:
				b = capB
				out.WriteString("fill B\n")
			case a == capA:
				a = 0
				out.WriteString("empty A\n")
			default:
				amount := capA - a
				if b < amount {
					amount = b
				}
				a, b = a+amount, b-amount
				out.WriteString("pour B A\n")
			}
		}
		out.WriteString("success\n")
	}
}
