/** A draft with the habits of scientists that Markdown readers get wrong. */
export const SCIENTIFIC_DRAFT = String.raw`# The period of $\alpha$ Cen

## Summary

It costs $500 for compute and $1,200 for storage. The ratio \(a/b\) is "small" in $\mathbb{R}^3$, for $\mathbf{v}$ and
$\bm{z}$, at $\sim$5 counts. See [the method](#2-method), and \eqref{eq:energy}. Set ${"`α = 0.05`"}, as Чебышёв did.

## 2. Method

\[
  \boxed{E = mc^2} \label{eq:energy}
\]

$$\begin{aligned}
a &= b + \left( \frac{\sum_j x_j}{N} \right) \\
- c &= d
\end{aligned} \tag{A}$$

\begin{align}
x &= 1 \label{eq:x} \\
y + z &= 2 \quad \text{by } \eqref{eq:x}
\end{align}

| Quantity | Value |
| --- | --- |
| $P(a|b)$ | seventy |
| $|x|$ | eighty |

Table: Chances of $x$

${"```"}
λ = 2 * π  # ≤ ∞
${"```"}
`;
