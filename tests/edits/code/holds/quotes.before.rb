pin Client.send
class Client
  def send(n = 5)
    get('a', n)
  end
end
