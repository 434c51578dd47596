# With enough wild cards, three of a kind turns up more often than two pair, which it beats.
model: poker
seed: wild
trials: 10M
params:
  cards: 5
sweep:
  wild: ["", "2", "Jh,Js", "2,3"]
