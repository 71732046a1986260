from tests.plumbing.clients import battle


def test_the_policy_lets_a_page_open_its_own_socket_but_run_no_inline_script(server, browser):
    seat = battle(server).seats[0]
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.url)
        inline_ran = page.evaluate(
            """() => {
                document.head.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}));
                return window.ran === true;
            }"""
        )
        heard = page.evaluate(
            """([url, token]) => new Promise((resolve, reject) => {
                const socket = new WebSocket(url);
                socket.onopen = () => socket.send(JSON.stringify({type: "hello", token}));
                socket.onmessage = (event) => resolve(JSON.parse(event.data));
                socket.onerror = reject;
            })""",
            [seat.socket_url, seat.keys["token"]],
        )
    assert not inline_ran
    assert heard == seat.get()
