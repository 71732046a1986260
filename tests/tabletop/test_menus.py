from django.utils.safestring import SafeString

from tabletop.templatetags.menus import options


def test_a_label_is_escaped_though_the_same_text_was_once_given_as_safe():
    def menu(label):
        return options([(None, [{"value": 1, "attrs": {}, "label": label}], 0)])

    assert menu(SafeString("<i>")) == '<option value="1"><i></option>'
    assert menu("<i>") == '<option value="1">&lt;i&gt;</option>'
