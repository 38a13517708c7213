# a and R occur in both cases; L and t occur only in the other case.
name: Capital and small letters are different
partial: true
inputs: [
  AlabamaRiverTown, Ana, Ben, Cy,
  letter, a,
  letter, R,
  letter, L,
  letter, t,
  ]
