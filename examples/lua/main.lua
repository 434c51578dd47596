-- Catch the falling coins. It is a LÖVE game, and knows nothing of shufflekit.
function love.load()
  paddle, score, lives = 160, 0, 3
  coin = { x = love.math.random(20, 300), y = 0 }
end

function love.update(dt)
  if love.keyboard.isDown('left') then paddle = math.max(20, paddle - 200 * dt) end
  if love.keyboard.isDown('right') then paddle = math.min(300, paddle + 200 * dt) end
  coin.y = coin.y + (120 + 15 * score) * dt
  if coin.y >= 230 then
    if math.abs(coin.x - paddle) <= 25 then score = score + 1 else lives = lives - 1 end
    coin = { x = love.math.random(20, 300), y = 0 }
  end
end

function love.draw()
  love.graphics.rectangle('fill', paddle - 20, 230, 40, 10)
  love.graphics.circle('fill', coin.x, coin.y, 5)
end
