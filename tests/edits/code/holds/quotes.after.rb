class Client
  def send(n = 5)
    get("a", n) # fetches
  end
end
