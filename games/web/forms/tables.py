from django import forms


class ActionForm(forms.Form):
    do = forms.CharField(required=False, empty_value="place")  # a pile's button sends only `on`
    on = forms.CharField(required=False)
    version = forms.IntegerField(min_value=0)
